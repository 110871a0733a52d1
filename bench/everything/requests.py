"""The grading room's requests, as its page makes them, while the server learns in the background."""

import json
import subprocess
import time
import uuid
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode, urlsplit

from everything.site import ROUNDS, Site


class Room:
    def __init__(self, site: Site, link: str) -> None:
        self.site, self.link = site, urlsplit(link)
        self.headers = {"Origin": f"http://{self.link.netloc}", "Content-Type": "application/json"}
        self.headers["Saccade-Study"] = self.ask("GET", "/api/about")["identity"]

    def ask(self, method: str, path: str, **fields: object) -> Any:
        fields |= {"grader": "first", "request": str(uuid.uuid4()), **fields}
        query, body = (urlencode(fields), None) if method == "GET" else ("", json.dumps(fields))
        connection = HTTPConnection(self.link.netloc)
        with self.site.timing(f"`{method} {path}`"):
            connection.request(method, f"{path}?{self.link.query}&{query}", body, self.headers)
            response = connection.getresponse()
            text = response.read()
        connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path}: {text.decode()}")
        return json.loads(text) if path.startswith("/api/") else text

    def grade_and_review(self) -> None:
        while not (hand := self.ask("POST", "/api/deal", queue="cases")["cases"]):
            time.sleep(0.2)
        first, second, third = (view["case"] for view in hand[:3])
        self.ask("POST", "/api/grade", cases=[first], grade=str(self.site.truth[hand[0]["id"]]))
        self.ask("POST", "/api/grade", cases=[second], grade="0", request=f"slip {second}")
        self.ask("POST", "/api/undo", undoes=f"slip {second}")
        self.ask("POST", "/api/skip", cases=[third])
        self.ask("POST", "/api/note", cases=[first], note="A note.")
        self.ask("POST", "/api/reveal", case=first)
        self.ask("GET", "/api/progress")
        self.ask("GET", "/api/case", case=first)
        self.ask("GET", "/api/similar", case=first)
        self.ask("GET", "/api/worklist", first=0)
        self.ask("GET", "/api/overview")


def time_requests(site: Site) -> None:
    site.run("add", site.study, site.file("known.csv", site.known))
    command = [str(site.program), "grade", str(site.study), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout is not None
            room = Room(site, server.stdout.readline().strip())
            for _ in range(ROUNDS):
                room.grade_and_review()
            for path in ("/report", "/scores.csv", "/grades.csv"):
                room.ask("GET", path)
        finally:
            server.terminate()
