package history

import (
	"slices"

	"pastime/internal/platform/text"
)

// Question is something that only the person can know.
type Question struct {
	Message
	Topic   Topic // of the Choices
	Choices []Choice
	Typed   Topic  // of an answer that can be typed, in place of a choice; may be empty
	Answer  string // the one in force, if there is one
}

// Field returns the topic that takes the answer of a question that is settled.
func (q Question) Field() Topic {
	if len(q.Choices) == 0 {
		return q.Typed
	}
	return q.Topic
}

// Choice is a possible answer.
type Choice struct {
	Value   string // for Answers.Set
	Label   string // an id in the message catalogues; may be empty
	Example string // from the file; may be empty
}

// unanswered carries a question up to Read, ending the reading as an error does.
type unanswered struct{ *Question }

func (u unanswered) Error() string { return u.ID }

// ask ends the reading with a question, unless it has its answer.
func (r *reading) ask(q Question) error {
	if q.Answer == "" {
		return unanswered{&q}
	}
	r.offer(q)
	return nil
}

// offer lists a question that the reading can go on without, so that the person can change its answer.
func (r *reading) offer(q Question) {
	const most = 30 // A column of remarks has as many unclear marks as rows.
	same := func(other Question) bool {
		return other.Topic == q.Topic && other.Typed == q.Typed && (q.Topic != AboutMark || text.Key(other.Value) == text.Key(q.Value))
	}
	if (len(r.settled) < most || q.Answer != "") && !slices.ContainsFunc(r.settled, same) {
		r.settled = append(r.settled, q)
	}
}

// choicesOf offers each value under the label that is its name after a prefix.
func choicesOf[T ~string](prefix string, values []T) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{Value: string(value), Label: prefix + string(value)}
	}
	return choices
}

var meaningVerdicts = map[Meaning]verdict{Done: saysYes, Missed: saysNo, Skipped: saysSkip, "": saysUnclear}

func (r *reading) hasMeaning(mark string) bool {
	return len(r.answers.Marks) > 0 && r.answers.Marks[text.Key(mark)] != ""
}

// meaningOf returns what the person has said that a mark means, or else saysUnclear. If it must be known, it asks.
func (r *reading) meaningOf(at place, column, mark string, required bool) (verdict, error) {
	mark = quotable(mark)
	if v, ok := r.meanings[mark]; ok && (v != saysUnclear || !required) {
		return v, nil
	}
	id, meaning := "history.ask_mark", r.answers.Marks[text.Key(mark)]
	if mark == "" {
		id = "history.ask_empty"
	}
	q := Question{Message: at.message(id, Args{Name: column, Value: mark}), Topic: AboutMark, Choices: choicesOf("history.means_", Meanings)}
	for i := range q.Choices {
		q.Choices[i].Value = about(mark, Meanings[i])
	}
	if meaning != "" {
		q.Answer = about(mark, meaning)
	} else if required {
		return 0, r.ask(q)
	}
	r.offer(q)
	r.meanings[mark] = meaningVerdicts[meaning]
	return meaningVerdicts[meaning], nil
}
