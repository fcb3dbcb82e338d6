from common import features


class LeaderboardsConfig(features.FeatureApp):
    name = "leaderboards"
    features = ["standings", "ratings"]
