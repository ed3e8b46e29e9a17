"""Reads a screen with an ASCII maze, and prints the steps to its key and on to its exit.

It fails if the maze is not all drawn yet.
"""

import sys

Place = tuple[int, int]
STEPS = (("h", -1, 0), ("j", 0, 1), ("k", 0, -1), ("l", 1, 0))

rows = [row for row in sys.stdin if "##" in row]
left, right = rows[0].index("#"), rows[0].rindex("#")
tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row[left:right:2]) if tile != "#"}
places = {tile: place for place, tile in tiles.items()}


def way(start: Place, goal: Place) -> str:
    ways, queue = {start: ""}, [start]
    for x, y in queue:
        for key, dx, dy in STEPS:
            step = x + dx, y + dy
            if step in tiles and step not in ways:
                ways[step] = ways[x, y] + key
                queue.append(step)
    return ways[goal]


print(way(places["@"], places["K"]) + way(places["K"], places["E"]))
