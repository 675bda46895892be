def press(page, name):
    """A button, or a link that looks like one."""
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name, exact=True)).first.click()
