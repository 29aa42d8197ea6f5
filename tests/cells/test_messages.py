from cutline.cells.messages import outputs_of
from cutline.notes.cells.model import Printed


def test_the_pieces_of_a_stream_are_joined_and_errors_are_not():
    printed = [{"msg_type": "stream", "content": {"name": "stdout", "text": t}} for t in "aab"]
    raised = [{"msg_type": "error", "content": {"ename": "E", "evalue": v}} for v in "aab"]
    assert outputs_of(printed + raised) == (
        Printed("aab"),
        Printed("E: a", "traceback"),
        Printed("E: b", "traceback"),
    )
