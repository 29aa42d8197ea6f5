"""Windows has no process group that can be killed. A job object stands in for one."""

import ctypes
import sys

assert sys.platform == "win32"

_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def lead_a_job() -> None:
    """From now on, all that this process starts is killed when it ends, however it ends.

    It holds the job's only handle, which Windows then closes.
    """
    system = ctypes.WinDLL("kernel32")
    system.CreateJobObjectW.restype = system.GetCurrentProcess.restype = ctypes.c_void_p
    job = ctypes.c_void_p(system.CreateJobObjectW(None, None))
    limits = _ExtendedLimits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
    size = ctypes.sizeof(limits)
    system.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size)
    system.AssignProcessToJobObject(job, ctypes.c_void_p(system.GetCurrentProcess()))
