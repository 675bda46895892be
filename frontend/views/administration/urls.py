from django.urls import URLPattern, path

from frontend.views.administration import backups, events, index, mail, organisers, phones, status

urlpatterns: list[URLPattern] = [
    path("", index.first_tab, name="administration"),
    path("organisers/", organisers.organisers_page, name="organisers"),
    path("organisers/invite/", organisers.invite, name="invite-organiser"),
    path("organisers/uninvite/", organisers.revoke_invitation, name="uninvite-organiser"),
    path("organisers/suspend/", organisers.suspend, name="suspend"),
    path("organisers/lift-suspension/", organisers.lift_suspension, name="lift-suspension"),
    path("organisers/appoint/", organisers.appoint, name="appoint"),
    path("organisers/demote/", organisers.demote, name="demote"),
    path("organisers/own-events/", organisers.own_events, name="own-events"),
    path("organisers/co-organisers/", organisers.co_organisers, name="co-organisers"),
    path("events/", events.events_page, name="events"),
    path("events/hand-over/", events.hand_over, name="hand-over"),
    path("events/take-down/", events.take_down, name="take-down"),
    path("events/lift-takedown/", events.lift_takedown, name="lift-takedown"),
    path("status/", status.status_page, name="status"),
    path("mail/", mail.server, name="mail"),
    path("mail/test/", mail.send_test, name="test-mail"),
    path("mail/off/", mail.turn_off, name="turn-mail-off"),
    path("phones/", phones.overview, name="phones"),
    path("phones/let-in/", phones.let_in, name="let-phones-in"),
    path("phones/shut-out/", phones.shut_out, name="shut-phones-out"),
    path("phones/accept-address/", phones.accept_new_address, name="accept-new-address"),
    path("phones/remove-public-address/", phones.remove_public_address, name="remove-public-address"),
    path("backups/", backups.backups, name="backups"),
    path("backups/download/", backups.download, name="download-backup"),
    path("backups/restore/", backups.restore, name="restore-backup"),
    path("backups/progress/", backups.progress, name="backup-progress"),
]
