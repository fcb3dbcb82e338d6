from common import features


class SocialConfig(features.FeatureApp):
    name = "social"
    features = [
        "live",
        "rooms",
        "races",
        "parties",
        "shared_boards",
        "challenges",
        "inbox",
        "friends",
        "joining",
        "pairing",
    ]
