package history

import "slices"

// Answers settles what a file leaves open. A field is empty until it has been answered.
type Answers struct {
	DateOrder DateOrder
	Encoding  Encoding
}

// Topic names the field of Answers that a question is about.
type Topic string

// The topics.
const (
	AboutDateOrder Topic = "date_order"
	AboutEncoding  Topic = "encoding"
)

// Question is something that only the person can know.
type Question struct {
	Message
	Topic   Topic
	Choices []Choice
}

// Choice is a possible answer.
type Choice struct {
	Value   string // for the field of Answers
	Label   string // an id in the message catalogues
	Example string // how the place in question reads with this answer
}

// unanswered carries a question up to Read, ending the reading as an error does.
type unanswered struct{ *Question }

func (u unanswered) Error() string { return u.ID }

func (a Answers) check() error {
	if a.DateOrder != "" && !slices.Contains(DateOrders[:], a.DateOrder) {
		return place{}.fault("history.bad_answer", Args{Value: string(a.DateOrder)})
	}
	if a.Encoding != "" && !slices.Contains(Encodings, a.Encoding) {
		return place{}.fault("history.bad_answer", Args{Value: string(a.Encoding)})
	}
	return nil
}
