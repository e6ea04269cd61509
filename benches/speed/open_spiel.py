"""Prints the CPU seconds that OpenSpiel's C++ takes for one random two-player game of Pig to 100."""

import time

import pyspiel


def seconds_per_game(games: int) -> float:
    pig = pyspiel.load_game("pig")
    # Python cannot call the evaluator without crossing into C++ for each move, but a tree search
    # of a single simulation calls it exactly once, and all the games are played in there.
    searcher = pyspiel.MCTSBot(pig, pyspiel.RandomRolloutEvaluator(games, 1), 2.0, 1, 100, False, 1, False)
    began = time.process_time()
    searcher.mcts_search(pig.new_initial_state())
    return (time.process_time() - began) / games


print(seconds_per_game(100_000))
