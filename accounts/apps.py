from common import features


class AccountsConfig(features.FeatureApp):
    name = "accounts"
    features = ["membership", "preferences", "signin", "factors", "devices", "provider"]
