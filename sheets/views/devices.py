"""What a browser is called in Settings."""

from django.http import HttpRequest

# Each browser names those that it descends from as well, so the first match counts.
BROWSERS = {
    "Instagram": "Instagram",
    "FBAV": "Facebook",
    "; wv)": "An app’s browser",
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac or iPad",
    "Linux": "Linux",
}


def device_label(request: HttpRequest) -> str:
    """Made only of the words above, so that an asker cannot write on the GM's screen."""
    agent = request.headers.get("User-Agent", "")
    browser = next((name for mark, name in BROWSERS.items() if mark in agent), "A browser")
    system = next((name for mark, name in SYSTEMS.items() if mark in agent), None)
    return f"{browser} on {system}" if system else browser
