from common import features


class GamesConfig(features.FeatureApp):
    name = "games"
    features = ["boards", "daily", "stats", "analysis", "solo", "retries", "puzzles", "lessons"]
