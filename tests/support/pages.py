def press(page, name):
    """A button, or a link that looks like one."""
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def press_again(page, name):
    """A button that has taken the place of the last one, pressed too late to pass for half of a double tap."""
    page.wait_for_timeout(550)
    press(page, name)
