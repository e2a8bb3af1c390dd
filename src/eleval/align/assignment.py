"""The heaviest one-to-one pairing in a sparse bipartite graph."""

from collections.abc import Mapping
from heapq import heappop, heappush


def best_pairing(weights: Mapping[int, Mapping[int, int]]) -> dict[int, int]:
    """A column for some of the rows, so that the sum of `weights[row][column]` is largest.

    The Hungarian method by shortest paths. Weights are exact integers of any size, so they can
    rank several aims; each search stays within its connected part. Rows and columns are not
    negative: the column `~row` stands for leaving a row alone.
    """
    column_of: dict[int, int] = {}
    row_of: dict[int, int] = {}
    price: dict[int, int] = {}

    def gains(row: int) -> dict[int, int]:
        options = {~row: 0, **weights[row]}
        return {column: weight - price.get(column, 0) for column, weight in options.items()}

    for newcomer in weights:
        reached: dict[int, tuple[int, int]] = {}  # The loss to get there, and from which row.
        queue: list[tuple[int, bool, int, int]] = []
        row, loss, offers = newcomer, 0, gains(newcomer)
        while True:
            for column, gain in offers.items():
                if column not in reached:
                    heappush(queue, (loss - gain, column in row_of, column, row))
            while (entry := heappop(queue))[2] in reached:
                pass
            loss, taken, column, row = entry
            reached[column] = loss, row
            if not taken:
                break
            row = row_of[column]
            offers = gains(row)
            loss += offers[column]  # What this row gives up.
        for passed, (passed_loss, _) in reached.items():
            price[passed] = price.get(passed, 0) + loss - passed_loss
        while True:
            row = reached[column][1]
            row_of[column] = row
            column, column_of[row] = column_of.get(row, column), column
            if row == newcomer:
                break
    return {row: column for row, column in column_of.items() if column >= 0}
