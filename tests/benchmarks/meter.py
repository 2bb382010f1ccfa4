"""Run the command in the arguments, and print its `Usage` as JSON.

Linux starts a process's peak memory at that of its parent, so the parent must be as small as this.
"""

import json
import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    ended = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=False)
    clock = time.perf_counter() - start
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    usage = {
        "processor": used.ru_utime + used.ru_stime,
        "clock": clock,
        "megabytes": used.ru_maxrss * 1024 / 1e6,
        "status": ended.returncode,
        "output": ended.stdout,
    }
    print(json.dumps(usage))
