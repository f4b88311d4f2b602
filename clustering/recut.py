"""Second thoughts on `auto`'s groups: constrained NCut finds those that hold two people."""

from dataclasses import replace

import numpy as np

from clustering import ncut
from clustering.odds import CLEAR, Odds, pool
from clustering.partition import Partition, members
from clustering.pooled import PooledLinkage
from clustering.run import Run
from clustering.types import NOBODY, Floats, Ints, Mask

FEWEST_FACES = 6
TIGHT = 0.8  # Two people's faces are never so alike that their mean is this long.
SAMPLE = 96
FEWEST_FOR_MIRROR, MIRROR_SHARE = 4, 0.02


def reunite(run: Run, linkage: PooledLinkage, partition: Partition) -> Ints:
    """Labels that join groups which are clearly one person but for the odd shared photo.

    One mirror or collage must not halve a person. The presumption still holds: whoever follows
    these labels leaves one of that photo's two faces out.
    """
    labels = partition.labels()
    sizes = np.bincount(labels)
    pairs, odds = linkage.refusals()
    halves = [
        pair
        for pair in labels[pairs[odds > 2 * CLEAR]].tolist()
        if (smaller := sizes[pair].min()) >= FEWEST_FOR_MIRROR
        and 0 < partition.shared_photos(*pair) <= max(1, MIRROR_SHARE * smaller)
    ]
    if not halves:
        return labels
    reunited = Partition(len(labels), replace(run.constraints, presumed_different=()))
    reunited.follow(labels)
    for pair in halves:
        reunited.join(*pair)
    return reunited.labels()


def split(run: Run, points: Floats, labels: Ints, units: Ints, odds: Odds) -> Ints:
    """Cut each varied group, again and again, while its halves look like different people.

    Merging is greedy, so a group can drift from one person to the next, a face at a time.
    """
    photos = np.full(len(labels), NOBODY)
    for photo, faces in enumerate(run.constraints.presumed_different):
        photos[list(faces)] = photo
    names, means, sizes = pool(points, labels)
    varied = names[(sizes >= FEWEST_FACES) & (np.linalg.norm(means, axis=1) < TIGHT)]
    waiting = members(np.where(np.isin(labels, varied), labels, NOBODY))
    labels, fresh, done = labels.copy(), len(labels), 0
    while waiting:
        run.progress("Checking groups", done, done + len(waiting))
        rows, done = waiting.pop(), done + 1
        side = _cut(points[rows], units[rows], photos[rows])
        _, halves, sizes = pool(points[rows], side.astype(np.int64))
        if len(halves) < 2 or np.isin(units[rows[side]], units[rows[~side]]).any():
            continue
        if odds.between(halves[:1], halves[1:], sizes[None], len(names))[0] < 0:
            labels[rows[side]], fresh = fresh, fresh + 1
            waiting += [half for half in (rows[side], rows[~side]) if len(half) >= FEWEST_FACES]
    return labels


def _cut(points: Floats, units: Ints, photos: Ints) -> Mask:
    """Bisect a sample, with what is known spread through it. Each face takes the nearer side."""
    sample = np.unique(np.linspace(0, len(points) - 1, SAMPLE).astype(int))
    graph = ncut.rank_graph(points[sample] @ points[sample].T)
    side = ncut.bisect(
        ncut.spread(graph, _equal_pairs(units[sample]), _equal_pairs(photos[sample]))
    )
    _, halves, _ = pool(points[sample], side.astype(np.int64))
    return (points @ halves.T).argmax(axis=1) == 1


def _equal_pairs(values: Ints) -> Ints:
    """A chain of pairs through the places that share each value other than NOBODY."""
    order = np.argsort(values, kind="stable")
    pairs = np.column_stack([order[:-1], order[1:]])
    first, second = values[pairs.T]
    return pairs[(first == second) & (first != NOBODY)]
