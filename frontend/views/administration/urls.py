from django.urls import URLPattern, path

from frontend.views.administration import mail

urlpatterns: list[URLPattern] = [
    path("mail/", mail.server, name="mail"),
    path("mail/test/", mail.send_test, name="test-mail"),
    path("mail/off/", mail.turn_off, name="turn-mail-off"),
]
