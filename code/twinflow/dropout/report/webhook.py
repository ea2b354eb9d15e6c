"""Tell a Slack-compatible webhook about lost samples. Its URL is a secret, and is never shown."""

import html
import json
import os
import re
lazy import http.client
lazy import urllib.error
lazy import urllib.request

from twinflow.dropout.analysis.tables import Results
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.report.terminal import summary

VARIABLE = "DROPOUT_WEBHOOK_URL"
LOST = ("dropped", "failed")
SECONDS_TO_WAIT = 15
LONGEST_MESSAGE = 3500  # Slack splits a message at 4,000 characters


def check(above: str) -> None:
    """Refuse a bad threshold or URL now, and not after an hour of counting."""
    if not re.fullmatch(r"\d+|\d+(\.\d+)?%", above):
        raise DropoutError(f"give a number of samples or a share, such as 3 or 10%, not {above!r}")
    if not os.environ.get(VARIABLE, "").strip().startswith(("https://", "http://")):
        raise DropoutError(f"set {VARIABLE} to the webhook's https:// address")


def notify(results: Results, above: str) -> bool:
    """Post the summary if more samples were dropped or failed than `above`, as in "3" or "10%"."""
    check(above)
    lost = sum(diagnosis.status in LOST for diagnosis in results.diagnoses)
    if above.endswith("%"):
        is_over = 100 * lost > float(above[:-1]) * len(results.diagnoses)
    else:
        is_over = lost > int(above)
    if is_over:
        # In a code block, with & < > escaped, no name can become a link, a mention or markup.
        block = html.escape(summary(results)[:LONGEST_MESSAGE].replace("`", "'"), quote=False)
        _post(f"*dropout*: {lost} of {len(results.diagnoses)} samples lost\n```\n{block}```")
    return is_over


def _post(text: str) -> None:
    class NoRedirects(urllib.request.HTTPRedirectHandler):
        """urllib would follow one with a GET, which drops the message and reports success."""

        def redirect_request(self, *_: object, **__: object) -> None:
            return None

    body = json.dumps({"text": text, "unfurl_links": False}).encode()
    headers = {"Content-Type": "application/json"}
    try:
        request = urllib.request.Request(os.environ[VARIABLE].strip(), body, headers)
        urllib.request.build_opener(NoRedirects).open(request, timeout=SECONDS_TO_WAIT).close()
    # These errors may quote the URL, so none is passed on.
    except urllib.error.HTTPError as error:
        raise DropoutError(f"the webhook in {VARIABLE} answered {error.code}") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = type(getattr(error, "reason", error)).__name__
        raise DropoutError(f"could not reach the webhook in {VARIABLE} ({cause})") from None
