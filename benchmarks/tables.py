"""Print results as the docs show them."""


def print_table(rows: dict[str, dict[str, str]]) -> None:
    """A Markdown table from the cells of each row, by column."""
    columns = list(dict.fromkeys(column for cells in rows.values() for column in cells))
    lines = [["", *columns], ["---"] * (len(columns) + 1)]
    lines += [[name, *(cells.get(key, "") for key in columns)] for name, cells in rows.items()]
    print("".join(f"| {' | '.join(line)} |\n" for line in lines), flush=True)
