"""Room on the interpreter's stack.

CPython keeps frames in blocks of 16 KB, and unmaps a block as soon as its first frame returns. A
request under pytest is deep, and crosses the edge of a block a thousand times. A frame that is too
large for one gets a block of the next power of two, and all that it calls fits in the rest.
"""


def with_a_roomy_stack(work, *args):
    return work(*args)


with_a_roomy_stack.__code__ = with_a_roomy_stack.__code__.replace(co_stacksize=2**14)
