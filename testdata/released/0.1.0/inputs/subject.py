"""A subject for `binfloat ulp --program` that has few functions, and every kind of fault."""
import math
import struct
import sys

WRONG_LOGS = {0.0: 0.0, 1.0: -0.0, 2.0: math.nan, 3.0: 1.1}
CODES = {"binary32": ">f", "binary64": ">d"}
FUNCTIONS = {
    ("binary32", "expm1"): math.expm1,
    ("binary64", "ln"): lambda x: WRONG_LOGS[x] if x in WRONG_LOGS else math.log(x),
    ("binary64", "log1p"): math.log1p,
    ("binary64", "minimum_number"): min,
}

for header in sys.stdin:
    format, name, _, count = header.split()
    rows = [next(sys.stdin) for _ in range(int(count))]
    if function := FUNCTIONS.get((format, name)):
        for row in rows:
            arguments = [struct.unpack(CODES[format], bytes.fromhex(x))[0] for x in row.split()]
            print(struct.pack(CODES[format], function(*arguments)).hex())
    else:
        print("unsupported")
    sys.stdout.flush()
