"""Works out, in steps that a person could take, what some rows say about the code.

It needs no Django and sees no secret. Steps are data; `games.explanations` puts them in words.
Rows and places are numbered from 1, and a colour is its digit.
"""
