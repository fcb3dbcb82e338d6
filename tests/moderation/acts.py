def act(moderator, slug, item, **answers):
    url = f"/admin/{item._meta.app_label}/{item._meta.model_name}/act/{slug}/?ids={item.pk}"
    return moderator.post(url, {"reason": "<b>why</b>", "days": 7} | answers, follow=True)


def report(reporter, name="owner", reason="cheating"):
    return reporter.send("/reports", {"username": name, "reason": reason})
