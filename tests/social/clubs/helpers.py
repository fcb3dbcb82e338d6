from accounts.models import Membership, User
from games import days
from tests.helpers import Person


def new_club(owner, *members, name="The Raos", kind="club"):
    answer = owner.send("/clubs", {"name": name, "kind": kind})
    assert answer.status_code == 200, answer.content
    for each in members:
        assert each.send("/clubs/join", {"code": answer.json()["join_code"]}).status_code == 200
    return answer.json()


def new_class(teacher, *names, name="3B"):
    """Returns the class, and a signed-in `Person` for each pupil."""
    club = new_club(teacher, name=name, kind="class")
    return club, [signed_in(each) for each in add_pupils(teacher, club, "\n".join(names))]


def add_pupils(teacher, club, names):
    answer = teacher.send(f"/clubs/{club['id']}/pupils", {"names": names})
    assert answer.status_code == 200, answer.content
    return answer.json()["pupils"]


def signed_in(pupil):
    person = Person()
    assert person.send("/pupils/sign-in", {"code": pupil["code"]}).status_code == 200
    person.user = User.objects.get(pk=pupil["id"])
    return person


def manage(person, club, action, other=None, **more):
    membership = other and Membership.objects.get(club=club["id"], user=other.user).pk
    form = {"action": action, "membership": membership or "", **more}
    return person.post(f"/clubs/{club['id']}/members/", form, follow=True)


def set_work(teacher, club, kind, due=None, **what):
    due = due or days.today() + 7 * days.DAY
    answer = teacher.post(f"{club['url']}work/", {"kind": kind, "due": due, **what})
    assert answer.status_code == 302, answer.context["errors"]


def open_room(person, club, kind="party"):
    answer = person.post(f"/clubs/{club['id']}/rooms/", {"kind": kind})
    assert answer.status_code == 302, answer.content
    return {"id": answer.url.split("/")[2], "url": answer.url}
