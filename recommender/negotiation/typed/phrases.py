"""Stepping through the words of a typed wish."""

from dataclasses import replace

from recommender.negotiation.typed.words import Sense, Word


class Cursor:
    def __init__(self, words: list[Word]) -> None:
        self.words, self.at = words, 0

    @property
    def last(self) -> Word:
        return self.words[self.at - 1]

    def peek(self, ahead: int = 0) -> Word | None:
        return self.words[self.at + ahead] if self.at + ahead < len(self.words) else None

    def sees(self, *senses: Sense, ahead: int = 0) -> bool:
        word = self.peek(ahead)
        return word is not None and word.sense in senses

    def advance(self, count: int) -> None:
        self.at += count

    def take(self, *senses: Sense) -> Word | None:
        if not self.sees(*senses):
            return None
        self.at += 1
        return self.last

    def skip(self, *senses: Sense) -> None:
        self.at += self.past(*senses)

    def past(self, *senses: Sense, ahead: int = 0) -> int:
        """How far ahead the first word of another sense is."""
        while self.sees(*senses, ahead=ahead):
            ahead += 1
        return ahead

    def carry_not(self, *, past_commas: bool = False) -> None:
        """In "no horror or war", and in "no horror, war or crime", the "no" covers them all."""
        joint = self.past(Sense.FILLER)
        word = self.peek(joint)
        if word is None:
            return
        item = self.past(Sense.FILLER, ahead=joint + 1)
        if word.sense == Sense.OR:
            carries = self.sees(Sense.NAME, Sense.UNKNOWN, Sense.FLAG, ahead=item)
        elif word.sense == Sense.AND:
            carries = self._is_sibling(item)
        else:
            rest = self.past(Sense.NAME, Sense.PAUSE, ahead=item)
            carries = (
                word.key == ","
                and self._ends_a_list(rest)
                and (past_commas or self._is_sibling(item))
            )
        if carries:
            self.words[self.at + joint] = replace(word, sense=Sense.NOT)

    def list_that_follows(self) -> str | None:
        """The attribute of the "B" in ", B or C"."""
        comma, name = self.peek(), self.peek(1)
        if not (comma and comma.key == "," and name and name.sense == Sense.NAME):
            return None
        is_list = self._ends_a_list(self.past(Sense.NAME, Sense.PAUSE))
        return str(name.meaning[0]) if is_list else None

    def take_alternative(self, key: str, *, any_joint: bool) -> str | None:
        """The next name in "comedy or drama", or in "comedy, drama or crime"."""
        ahead = self.past(Sense.FILLER, Sense.OR, Sense.AND, Sense.PAUSE)
        word = self.peek(ahead)
        if word is None or word.sense != Sense.NAME or word.meaning[0] != key:
            return None
        joints = {joint.sense for joint in self.words[self.at : self.at + ahead]}
        listed = self.sees(Sense.OR, ahead=self.past(Sense.NAME, Sense.PAUSE, ahead=ahead))
        if not (any_joint or Sense.OR in joints or (Sense.PAUSE in joints and listed)):
            return None
        self.advance(ahead + 1)
        return str(word.meaning[1])

    def _ends_a_list(self, ahead: int) -> bool:
        word = self.peek(ahead)
        return word is not None and (word.sense == Sense.OR or word.is_nor)

    def _is_sibling(self, ahead: int) -> bool:
        """Whether that word names a value of the same attribute as the last one did."""
        word = self.peek(ahead)
        if word is None or {word.sense, self.last.sense} != {Sense.NAME}:
            return False
        return bool(word.meaning[0] == self.last.meaning[0])
