"""A lesson on the projector, by keyboard and mouse."""

from playwright.sync_api import expect


def test_the_class_votes_and_the_fields_are_empty_for_the_next_vote(lab):
    vote = lab.run("from widgets import Vote\nVote('commons', teams=4)").locator(".tl")
    vote.get_by_label("Hands: 1 boat").fill("4")
    vote.get_by_label("Hands: 3 boats").fill("20")
    lab.page.keyboard.press("Enter")
    expect(vote.locator(".tl-tally")).to_contain_text("20 for “3 boats” and 4 for “1 boat”")
    expect(vote.locator(".vast")).to_have_text("45")
    expect(vote.get_by_label("Hands: 3 boats")).to_have_value("")
    vote.locator(".tl-board [data-move='fish 4']").click()
    expect(vote.locator(".vast")).to_have_text("41")
    expect(vote.locator(".tl-prompt")).to_contain_text("Green team")
