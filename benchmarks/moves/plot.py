from matplotlib.figure import Figure

COLOURS = {"echo": "#9aa5a0", "textbook": "#d08a2c", "product": "#17694a"}
PANELS = [
    ("solo", "cpu_us", "Solo: server CPU per move (µs)"),
    ("race", "moves_per_s", "Race: moves a second"),
    ("race", "ack_p99_ms", "Race, flat out: p99 to the ack (ms)"),
    ("solo", "kib", "Memory per socket (KiB)"),
]


def plot(rows, file):
    figure = Figure(figsize=(11, 6.5), layout="constrained")
    groups = list(dict.fromkeys((row["setup"], row["players"]) for row in rows))
    for axes, (mode, measure, title) in zip(figure.subplots(2, 2).flat, PANELS, strict=True):
        for offset, (server, colour) in enumerate(COLOURS.items(), -1):
            own = [row for row in rows if (row["server"], row["mode"]) == (server, mode)]
            places = [groups.index((row["setup"], row["players"])) + offset * 0.28 for row in own]
            bars = axes.bar(places, [row[measure] for row in own], 0.26, color=colour, label=server)
            axes.bar_label(bars, fmt="{:,.0f}", fontsize=8)
        axes.set_xticks(range(len(groups)), [f"{setup}\n{n:,} players" for setup, n in groups])
        axes.set_title(title, loc="left")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(file, dpi=90)
