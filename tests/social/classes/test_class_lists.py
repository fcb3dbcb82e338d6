import pytest

from social.classes.class_lists import read

THREE = ["Asha Rao", "Ben O'Neil", "प्रिया शर्मा"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Asha Rao\nBen O'Neil\nप्रिया शर्मा",
        "\ufeff Asha\xa0Rao \r\n\r\n\xa0Ben  O'Neil\r\nप्रिया शर्मा\u200b\r\n\r\n",
        "Asha Rao\rBen O'Neil\rप्रिया शर्मा",
        "1. Asha Rao\n2. Ben O'Neil\n3. प्रिया शर्मा",
        "1)Asha Rao\n2)Ben O'Neil\n३)प्रिया शर्मा",
        "1.\tAsha Rao\n2.\tBen O'Neil\n3.\tप्रिया शर्मा",
        "• Asha Rao\n• Ben O'Neil\n• प्रिया शर्मा",
        "Name\nAsha Rao\nBen O'Neil\nप्रिया शर्मा",
        "छात्र का नाम\nAsha Rao\nBen O'Neil\nप्रिया शर्मा",
        "Class 3B\n1 Asha Rao\n2 Ben O'Neil\n3 प्रिया शर्मा",
        "First name\tLast name\nAsha\tRao\nBen\tO'Neil\nप्रिया\tशर्मा",
        "Surname;First_Name\nRao;Asha\nO'Neil;Ben\nशर्मा;प्रिया\n;\n",
        "Class 3B\n\nRoll no\tName\n1\tAsha Rao\n2\tBen O'Neil\n3\tप्रिया शर्मा",
        "Class 3B\t\t\nStudent Name\tFather's name\tAge\n"
        "Asha Rao\tV Rao\t8\nBen O'Neil\t\t8\nप्रिया शर्मा",
        '"Asha Rao",a@school.test\n"Ben O\'Neil",b@school.test\nप्रिया शर्मा,p@school.test',
        "Asha Rao, Ben O'Neil, प्रिया शर्मा",
        "Mrs Rao's class\n1. Asha Rao\n2. Ben O'Neil\nप्रिया शर्मा",
        "No\tName\n1\tAsha Rao\n2\tBen O'Neil\nNo\tName\n3\tप्रिया शर्मा\n\tTotal: 3",
        "Class 3B\nGIRLS:\n1. Asha Rao\n\nBoys (1)\n1. Ben O'Neil\nलड़कियाँ\n1. प्रिया शर्मा",
        "Girls\nNo\tName\n1\tAsha Rao\nBoys\nNo\tName\n1\tBen O'Neil\n2\tप्रिया शर्मा",
        "No\tGirls\tNo\tBoys\n1\tAsha Rao\t1\tBen O'Neil\n\t\t2\tप्रिया शर्मा",
        "Boys: 1\tGirls: 2\n1\tAsha Rao\n2\tBen O'Neil\n3\tप्रिया शर्मा",
        "Asha Rao <a@school.test>; Ben O'Neil <b@school.test>; प्रिया शर्मा <p@school.test>",
    ],
)
def test_a_list_as_people_paste_it_gives_the_same_pupils(pasted):
    found = read(pasted)
    assert (found.names, found.is_unclear) == (THREE, False)


def test_it_asks_where_the_columns_are_unclear():
    pasted = "1\tAsha\tRao\tRed\n2\tBen\tO'Neil\tBlue\n3\tप्रिया\tशर्मा\tRed"
    assert read(pasted).is_unclear
    answered = read(pasted, [1, 2, 9])
    assert (answered.names, answered.is_unclear) == (THREE, False)


def test_two_of_one_name_stay_two_and_odd_names_stay_as_they_are():
    names = read("Asha\nasha\nAsha 2\n=1+1\n<b>x</b>\n007\n2 Pac").names
    assert names == ["Asha", "asha 2", "Asha 2 2", "=1+1", "<b>x</b>", "007", "2 Pac"]


@pytest.mark.parametrize("pasted", ["", " \n\t\n", "Name", "No,First name,Last name", "\x00", '"'])
def test_a_list_with_no_names_gives_none(pasted):
    assert read(pasted).names == []
