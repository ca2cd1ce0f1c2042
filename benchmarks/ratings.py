"""How well ratings recover a known order, and how long pairing takes.

    python -m benchmarks.ratings

It runs the site's own rating and pairing functions on a simulated clock, so its figures depend on
the seeds and not on the machine. docs/races.md has the method and the results.
"""

import heapq
from dataclasses import dataclass, field
from random import Random
from statistics import correlation, mean, median, quantiles

from games.races.skill import Skill, after_race, pairs

PLAYERS = 1000
RACES = 30
RACE_SECONDS = 180
SEEDS = range(5)
ARRIVALS_A_MINUTE = (120, 20, 4)


@dataclass
class Person:
    talent: float
    skill: Skill = field(default_factory=Skill)
    races: int = 0
    wins: int = 0
    settled_after: int = 0


@dataclass
class Season:
    people: list[Person]
    waits: list[float] = field(default_factory=list)
    gaps: list[int] = field(default_factory=list)

    def race(self, rivals: list[Person], random: Random) -> None:
        # Form has the same spread as talent: both are standard normal.
        forms = [person.talent + random.gauss(0, 1) for person in rivals]
        ranks = [1, 2] if forms[0] > forms[1] else [2, 1]
        self.gaps.append(abs(rivals[0].skill.value - rivals[1].skill.value))
        skills = after_race([person.skill for person in rivals], ranks)
        for person, skill, rank in zip(rivals, skills, ranks, strict=True):
            person.skill = skill
            person.races += 1
            person.wins += rank == 1
            if not skill.provisional and not person.settled_after:
                person.settled_after = person.races

    def recovery(self, figure) -> float:
        """Spearman's correlation between talent and a figure."""
        talents = [person.talent for person in self.people]
        return correlation(places(talents), places([figure(person) for person in self.people]))


def places(values: list[float]) -> list[float]:
    """Ranks, with ties sharing their mean."""
    spots: dict[float, list[int]] = {}
    for spot, value in enumerate(sorted(values)):
        spots.setdefault(value, []).append(spot)
    return [mean(spots[value]) for value in values]


def through_the_queue(seed: int, arrivals_a_minute: float, players: int = PLAYERS) -> Season:
    """People arrive at random. As on the site, pairing runs on each arrival and every second."""
    random = Random(seed)
    season = Season([Person(random.gauss(0, 1)) for _ in range(players)])
    free, queue, racing = list(season.people), [], []
    now = arrival = 0.0
    while free or racing or len(queue) > 1:
        now = min(arrival, now + 1) if len(queue) > 1 else arrival
        while racing and racing[0][0] <= now:
            free.append(heapq.heappop(racing)[2])
        if now == arrival:
            arrival += random.expovariate(arrivals_a_minute / 60)
            if free:
                queue.append((free.pop(random.randrange(len(free))), now))
        found = pairs([(person.skill.value, now - since) for person, since in queue])
        for pair in found:
            season.race([queue[index][0] for index in pair], random)
            for person, since in (queue[index] for index in pair):
                season.waits.append(now - since)
                if person.races < RACES:
                    heapq.heappush(racing, (now + RACE_SECONDS, random.random(), person))
        gone = {index for pair in found for index in pair}
        queue = [entry for index, entry in enumerate(queue) if index not in gone]
    return season


def at_random(seed: int) -> Season:
    """The baseline: the same people, paired by lot."""
    random = Random(seed)
    season = Season([Person(random.gauss(0, 1)) for _ in range(PLAYERS)])
    for _ in range(RACES):
        lot = random.sample(season.people, PLAYERS)
        for rivals in zip(lot[::2], lot[1::2], strict=True):
            season.race(list(rivals), random)
    return season


def report(name: str, seasons: list[Season]) -> None:
    found = [season.recovery(lambda person: person.skill.value) for season in seasons]
    cells = [name, f"{mean(found):.3f} ({min(found):.3f} to {max(found):.3f})"]
    cells.append(f"{median(gap for season in seasons for gap in season.gaps):.0f}")
    if waits := [wait for season in seasons for wait in season.waits]:
        cells += [f"{median(waits):.1f} s", f"{quantiles(waits, n=20)[-1]:.1f} s"]
        cells.append(f"{sum(wait > 10 for wait in waits) / len(waits):.1%}")
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    print("| pairing | rank correlation | median gap | median wait | 95th percentile | over 10 s |")
    for rate in ARRIVALS_A_MINUTE:
        report(f"{rate} arrivals a minute", [through_the_queue(seed, rate) for seed in SEEDS])
    seasons = [at_random(seed) for seed in SEEDS]
    report("by lot", seasons)
    by_wins = mean(season.recovery(lambda person: person.wins) for season in seasons)
    print(f"Counting wins instead, when paired by lot: {by_wins:.3f}")
    settled = [person.settled_after or RACES + 1 for season in seasons for person in season.people]
    print(f"Races until a rating is no longer provisional: median {median(settled):.0f}")


if __name__ == "__main__":
    main()
