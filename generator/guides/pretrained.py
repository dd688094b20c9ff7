"""A pretrained causal language model as a guide. It prices each word whole, in the light of a prompt."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.tokens import Token
from verseloom.guides.critic import critic_for
from verseloom.guides.passes import Head, Masked, fastest_reader
from verseloom.guides.pieces import Cutter, Tail
from verseloom.guides.tree import Node, Tree
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.causal import CausalModel

_CONTEXT = 640
"""The most pieces that it sees at once. More would cost time, and tell a small model little."""
_PROMPT_SHARE = 4
"""The passages take up at most one part in so many of that, and so does the topic."""
_UNLISTED = -12.0
"""The score of a piece that is in neither the corpus nor the user's words."""
_SECONDS = 6e-9
"""The time to allow for each word and each of the model's weights, on a slow laptop."""
_REREADING = 20
"""A model that has to read each draft from its start is allowed so many times as long."""
_CUES = ("The", "I saw the", "It is", "And they")
"""Openings after which nouns, adjectives and verbs can come. `suits` prices words after these."""


class State(NamedTuple):
    tree: Tree
    prompt: Node
    before: Node
    """Where it stood before the tokens that it read last."""
    node: Node
    tail: Tail = ()


class Pretrained:
    def __init__(self, model: CausalModel, tokens: Sequence[Token], is_english: bool = True) -> None:
        """Probability is shared among the pieces of these tokens alone, since no others can be chosen."""
        self.model, self._cutter = model, Cutter(model)
        self._head = Head(model, self._cutter.all_pieces(tokens))
        self._critic, self._reader = critic_for(model) if is_english else None, fastest_reader(model)
        self._context = min(model.window, _CONTEXT)
        self._longest = self._context // _PROMPT_SHARE // 2
        """In pieces. Only so much of a word is read, or it might not fit in the model's window."""
        self.seconds_per_word = model.size * _SECONDS * (1 if self._reader is Masked else _REREADING)

    def start(self, topic: str, passages: Sequence[str]) -> State:
        most = self._context // _PROMPT_SHARE
        texts = ["\n\n".join(passages), "\n\n* * *\n\n", topic[:1].upper() + topic[1:], "\n\n" * bool(topic)]
        shown, rule, title, blank = self.model.encode(texts)
        tree = Tree(self.model.start, self._reader(self.model, self._head, self._critic))
        prompt = tree.below(tree.root, [*shown[-most:], *(rule if shown else []), *title[:most], *blank])
        return State(tree, prompt, prompt, prompt)

    def read(self, states: Sequence[State], tokens: Sequence[Sequence[Token]]) -> list[State]:
        """The model runs only once it is asked something, so that one pass serves for all."""
        further = []
        for (tree, prompt, _, node, tail), own in zip(states, tokens, strict=True):
            before = node = self._in_view(tree, prompt, node)
            for token in own:
                moved = self._in_view(tree, prompt, node)
                before = before if moved is node else moved
                pieces, tail = self._cutter.cut(tail, token)
                node = tree.below(moved, pieces[: self._longest])
            further.append(State(tree, prompt, before, node, tail))
        return further

    def score(self, states: Sequence[State], rows: Longs, tokens: Sequence[Token]) -> Floats:
        """By the chain rule, a word's score is the sum over its pieces, each after those before it."""
        owners, nodes, pieces = [], [], []
        for number, (row, token) in enumerate(zip(rows.tolist(), tokens, strict=True)):
            tree, _, _, node, tail = states[row]
            cut = self._cutter.cut(tail, token)[0][: self._longest]
            for place, piece in enumerate(cut):
                node = tree.below(node, cut[max(place - 1, 0) : place])
                owners.append(number)
                nodes.append(node)
                pieces.append(piece)
        states[0].tree.read([*(states[row].node for row in np.unique(rows)), *nodes])
        states[0].tree.held = nodes  # Some of these words are about to be read.
        columns = self._head.columns[pieces].tolist()
        chances = [
            node.chances[at] if at >= 0 else _UNLISTED for node, at in zip(nodes, columns, strict=True)
        ]
        return np.asarray(np.bincount(np.array(owners, int), chances, len(tokens)), float)

    def judge(self, states: Sequence[State]) -> Floats:
        states[0].tree.read([state.node for state in states])
        return np.array([state.node.merit - state.before.merit for state in states])

    def suits(self, state: State, words: Sequence[str]) -> Floats:
        """How much likelier the prompt makes each word, as a logarithm. A word of several pieces gets 0."""
        cuts = [self._cutter.in_a_sentence(word) for word in words]
        columns = self._head.columns[[cut[0] for cut in cuts]]
        gains = self._after_cues(state) - self._unprompted
        return np.asarray(gains[columns] * (columns >= 0) * [len(cut) == 1 for cut in cuts], float)

    @cached_property
    def _unprompted(self) -> Floats:
        return self._after_cues(self.start("", ()))

    def _after_cues(self, state: State) -> Floats:
        nodes = [state.tree.below(state.node, cue) for cue in self.model.encode(list(_CUES))]
        state.tree.read(nodes)
        return np.asarray(np.logaddexp.reduce([node.chances for node in nodes]))

    def _in_view(self, tree: Tree, prompt: Node, node: Node) -> Node:
        """The node, or if its text is too long for the window, the prompt and the text less its start.

        All drafts lose as many pieces, so that they go on sharing the rest.
        """
        if node.depth < self._context - self._context // _PROMPT_SHARE:
            return node
        text = [each.piece for each in node.lineage()][: node.depth - prompt.depth][::-1]
        return tree.below(prompt, text[self._longest :])


class ForCorpus(Pretrained):
    """For `IndexedCorpus.derive`. `given` has the user's words that the corpus lacks."""

    kept = 1

    def __init__(
        self, index: IndexedCorpus, model: CausalModel, given: frozenset[str], is_english: bool
    ) -> None:
        tokens = [*index.corpus.vocabulary, *(Token(-1, word, word) for word in given)]
        super().__init__(model, tokens, is_english)
