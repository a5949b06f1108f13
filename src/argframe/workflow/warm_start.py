"""Send a job to the run's warm server, or else run it in this process. Takes the arguments of `runner`.

Every job starts this module, so it imports only the standard library.
"""

import json
import os
import socket
import sys

SERVER_ADDRESS = "ARGFRAME_WARM_SERVER"
DECLINED = b"\xff"
"""The server's reply, instead of an exit status, if the client must run the job itself."""


def can_start_warm(context: str) -> bool:
    """Libraries read the thread count, the visible GPUs and the hub's offline mode only at import time."""
    job = json.loads(context)
    is_local_single_thread = job["threads"] == job["processes"] == 1 and not (
        job["uses_gpu"] or job["scheduled"]
    )
    return is_local_single_thread and job["script"] != "fetch_model"


def main(settings: str, code: str, context: str, log: str) -> int:
    address = os.environ.get(SERVER_ADDRESS)
    with socket.socket(socket.AF_UNIX) as server:
        if address and can_start_warm(context) and server.connect_ex(address) == 0:
            request = {
                "script": json.loads(context)["script"],
                "arguments": [settings, code, context, log],
                "environment": dict(os.environ),
            }
            server.sendall(json.dumps(request).encode() + b"\n")
            if not (reply := server.recv(1)):
                print(f"The job of {log} was killed, perhaps for lack of memory.", file=sys.stderr)
                return 1
            if reply != DECLINED:
                return reply[0]
    from argframe.workflow import runner

    return runner.main(settings, code, context, log)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
