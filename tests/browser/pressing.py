"""What a user does in the app, in English."""


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def open_tool(page, name):
    """Gives its sheet."""
    press(page, "Tools")
    press(page.locator(".tool-menu"), name)
    return page.get_by_role("region", name=name)


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
