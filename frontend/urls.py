from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from frontend.views import account, close_account, online, tokens, webhooks
from frontend.views.base import action_view, button
from tournaments.accounts.permissions import Role
from tournaments.webhooks.actions import remove, resend, send_test

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("frontend.views.public.urls")),
    path("", include("frontend.views.referee.urls")),
    path("", include("frontend.views.desk.urls")),
    path("", include("frontend.views.league.urls")),
    path("", include("frontend.views.circuit.urls")),
    path("administration/", include("frontend.views.administration.urls")),
    path("setup/", account.setup, name="setup"),
    path("sign-in/", account.sign_in, name="sign-in"),
    path("organiser-invitation/", account.organiser_invitation, name="organiser-invitation"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", account.account, name="account"),
    path("account/tokens/", tokens.manage, name="tokens"),
    path("account/tokens/revoke/", button(tokens.revoke, Role.PUBLIC), name="revoke-token"),
    path("account/close/", close_account.close, name="close-account"),
    path("password/", account.password, name="password"),
    path("invitation/", account.invitation),
    path("claim/", account.claim, name="claim"),
    path("t/<id:tournament>/desk/webhooks/", webhooks.manage, name="webhooks"),
    path("leagues/<id:league>/webhooks/", webhooks.manage, name="league-webhooks"),
    path("webhooks/<id:webhook>/", webhooks.deliveries, name="webhook"),
    path("webhooks/<id:webhook>/test/", action_view(send_test, "webhook"), name="test-webhook"),
    path("webhooks/<id:webhook>/remove/", action_view(remove, "webhook"), name="remove-webhook"),
    path("deliveries/<id:delivery>/resend/", action_view(resend, "delivery"), name="resend-delivery"),
    path("play/", online.new, name="play"),
    path("tables/<id:game>/", online.table, name="table"),
    path("tables/<id:game>/seats/", online.sit, name="sit"),
    path("tables/<id:game>/bots/", button(online.fill, Role.PUBLIC), name="fill"),
    path("tables/<id:game>/rematch/", button(online.rematch, Role.PUBLIC), name="rematch"),
]
