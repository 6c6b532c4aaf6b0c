from django.urls import path

from tournament.views import accounts

urlpatterns = [
    # tournament.hosting.logs hides the token by this prefix.
    path("join/<slug:token>/", accounts.join, name="join"),
    path("account/sign-in/", accounts.sign_in, name="sign_in"),
    path("account/sign-out/", accounts.sign_out, name="sign_out"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("account/colleagues/", accounts.colleagues, name="colleagues"),
    path("account/invitations/<int:invitation_id>/revoke/", accounts.revoke_invitation, name="revoke_invitation"),
]
