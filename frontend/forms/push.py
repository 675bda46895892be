from django import forms


class EndpointForm(forms.Form):
    endpoint = forms.CharField(max_length=1000)


class SubscriptionForm(EndpointForm):
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)
