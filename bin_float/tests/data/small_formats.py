"""Writes small_formats.txt: `pip install gfloat ml_dtypes`, then run this with no arguments."""

import math
from collections.abc import Iterator
from pathlib import Path

import gfloat
import ml_dtypes
import numpy as np
from gfloat import RoundMode, formats

FORMATS = {
    "e4m3": (formats.format_info_ocp_e4m3, ml_dtypes.float8_e4m3fn),
    "e5m2": (formats.format_info_ocp_e5m2, ml_dtypes.float8_e5m2),
    "e2m3": (formats.format_info_ocp_e2m3, ml_dtypes.float6_e2m3fn),
    "e3m2": (formats.format_info_ocp_e3m2, ml_dtypes.float6_e3m2fn),
    "e2m1": (formats.format_info_ocp_e2m1, ml_dtypes.float4_e2m1fn),
}
MODES = ["TiesToEven", "TiesToAway", "TowardZero", "TowardPositive", "TowardNegative"]


def inputs(info: gfloat.FormatInfo) -> list[float]:
    """Every number and midpoint to a binade past the range, points beside them, and extremes."""
    steps = 2 << info.tSignificandBits
    least = info.smallest_normal
    points = [least * i / steps for i in range(steps)]
    while least <= 2 * info.max:
        points += [least + least * i / steps for i in range(steps)]
        least *= 2
    # Not binary64 neighbours: gfloat's TiesToAway adds 0.5 in binary64, which rounds one of them.
    near = {x * factor for x in points for factor in (1 - 2**-40, 1, 1 + 2**-40)}
    return [sign * x for x in sorted(near | {1e-30, 1e30, math.inf}) for sign in (1, -1)]


def rounded(info: gfloat.FormatInfo, x: float, mode: str, saturate: bool) -> str:
    # gfloat refuses to overflow in a format with neither infinity nor NaN.
    value = gfloat.round_float(info, x, RoundMode[mode], saturate or info.num_nans == 0)
    return "--" if math.isnan(value) else f"{gfloat.encode_float(info, value):02x}"


def lines() -> Iterator[str]:
    yield f"# From gfloat, by {Path(__file__).name}. ml_dtypes agrees on every decoded value."
    yield "# decode FORMAT PATTERN VALUE"
    yield f"# round FORMAT VALUE, then patterns (-- is NaN) for {', '.join(MODES)}; then saturating"
    for name, (info, dtype) in FORMATS.items():
        for code in range(1 << info.k):
            value = float(gfloat.decode_float(info, code).fval)
            assert repr(value) == repr(float(np.array([code], np.uint8).view(dtype)[0]))
            yield f"decode {name} {code:02x} {value!r}"
        for x in inputs(info):
            codes = [rounded(info, x, mode, sat) for sat in (False, True) for mode in MODES]
            yield f"round {name} {x!r} {' '.join(codes)}"


Path(__file__).with_suffix(".txt").write_text("\n".join(lines()) + "\n")
