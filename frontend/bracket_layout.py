"""Where each table of a bracket is drawn, and the lines between them. All in CSS pixels."""

from collections.abc import Iterable
from dataclasses import dataclass

from tournaments.formats.brackets.plans import Node, Plan, Rank, Side

WIDTH, COLUMN_GAP = 244, 36
HEAD, ROW, BORDER, ROW_GAP = 30, 38, 2, 12
TITLE = 36  # above the upper bracket and the lower one


@dataclass(frozen=True)
class Box:
    node: Node
    x: int
    y: int

    width = WIDTH

    @property
    def height(self) -> int:
        return _height(self.node)


@dataclass(frozen=True)
class Line:
    """A line into one slot of a table, from the table that feeds it."""

    key: str
    slot: int
    path: str


@dataclass(frozen=True)
class Drawing:
    boxes: dict[str, Box]
    lines: list[Line]
    width: int
    height: int
    lower_at: int | None  # where the lower bracket's title goes

    @property
    def lower_x(self) -> int:
        return min(box.x for box in self.boxes.values() if box.node.side == Side.LOWER)


def draw(plan: Plan, first_round: int = 1) -> Drawing:
    """Lay out a bracket from `first_round` on. Starting later packs it tightly, so that a large one fits a phone."""
    nodes = {node.key: node for node in plan if node.round >= first_round}
    boxes: dict[str, Box] = {}
    bottom = _place_all(nodes, [Side.RESET, Side.FINAL, Side.UPPER], boxes, first_round, TITLE)
    bottom = max(bottom, _place_consolation(nodes, boxes))
    lower_at = bottom if any(node.side == Side.LOWER for node in nodes.values()) else None
    if lower_at:
        bottom = _place_all(nodes, [Side.LOWER], boxes, first_round, lower_at + TITLE)
    ordered = {key: boxes[key] for key in nodes}
    return Drawing(ordered, list(_lines(ordered)), max(box.x for box in boxes.values()) + WIDTH, bottom, lower_at)


def column(round_: int, first_round: int) -> int:
    return (round_ - first_round) * (WIDTH + COLUMN_GAP)


def _height(node: Node) -> int:
    return HEAD + ROW * len(node.sources) + BORDER


def _feeders(node: Node, nodes: dict[str, Node]) -> list[Node]:
    """Return the tables whose winners come here. Players who drop a level get a label, not a line across the page."""
    sources = (source for source in node.sources if isinstance(source, Rank) and source.key in nodes)
    return list(dict.fromkeys(nodes[source.key] for source in sources if source.rank <= nodes[source.key].advance))


def _place_all(nodes: dict[str, Node], sides: list[Side], boxes: dict[str, Box], first_round: int, top: int) -> int:
    """Place the tables of `sides`, and return the bottom edge.

    Each table is centred on its feeders, and those without any are stacked.
    """
    free_in: dict[int, int] = {}  # by column

    def place(node: Node) -> Box:
        feeders = [place(feeder) for feeder in _feeders(node, nodes) if feeder.side in sides]
        middles = [box.y + box.height // 2 for box in feeders]
        y = (middles[0] + middles[-1] - _height(node)) // 2 if feeders else max(free_in.values(), default=top)
        x = column(node.round, first_round)
        box = boxes[node.key] = Box(node, x, max(y, free_in.get(x, top)))
        free_in[x] = box.y + box.height + ROW_GAP
        return box

    for node in sorted(nodes.values(), key=lambda node: -node.round):
        if node.side in sides and node.key not in boxes:
            place(node)
    return max(free_in.values())


def _place_consolation(nodes: dict[str, Node], boxes: dict[str, Box]) -> int:
    if "consolation" not in nodes:
        return 0
    final = boxes["final"]
    box = boxes["consolation"] = Box(nodes["consolation"], final.x, final.y + final.height + 2 * ROW_GAP)
    return box.y + box.height + ROW_GAP


def _lines(boxes: dict[str, Box]) -> Iterable[Line]:
    for key, box in boxes.items():
        for slot, source in enumerate(box.node.sources):
            feeder = boxes.get(source.key) if isinstance(source, Rank) else None
            if (
                feeder
                and isinstance(source, Rank)
                and (source.rank <= feeder.node.advance or box.node.side == Side.RESET)
            ):
                start = f"M{feeder.x + WIDTH} {feeder.y + feeder.height // 2}"
                yield Line(
                    key, slot, f"{start}H{box.x - COLUMN_GAP // 2}V{box.y + HEAD + ROW * slot + ROW // 2}H{box.x}"
                )
