def act(moderator, slug, item, **answers):
    url = f"/admin/{item._meta.app_label}/{item._meta.model_name}/act/{slug}/?ids={item.pk}"
    return moderator.post(url, {"reason": "<b>why</b>", "days": 7} | answers, follow=True)


def report(reporter, name="owner", reason="cheating"):
    return reporter.send("/reports", {"username": name, "reason": reason})


def page_of(item):
    return f"/admin/{item._meta.app_label}/{item._meta.model_name}/{item.pk}/change/"


def decide(moderator, slug, item, **answers):
    url = f"/admin/social/report/{item.pk}/decide/{slug}/"
    return moderator.post(url, {"reason": "<b>why</b>", "days": 7} | answers, follow=True)


def undo(moderator, item):
    url = f"/admin/social/report/{item.pk}/undo/"
    return moderator.post(url, {"usual": "We made a mistake."}, follow=True)
