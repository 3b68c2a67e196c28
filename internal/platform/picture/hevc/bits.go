package hevc

// bits reads a parameter set. Past its end it gives zeros and notes the fact, so a caller checks once.
type bits struct {
	data   []byte
	at     int
	broken bool
}

func (b *bits) read(count int) (n int) {
	for range count {
		if b.at >= 8*len(b.data) {
			b.broken = true
			return 0
		}
		n = n<<1 | int(b.data[b.at/8]>>(7-b.at%8)&1)
		b.at++
	}
	return n
}

func (b *bits) flag() bool { return b.read(1) == 1 }

func (b *bits) skip(count int) { b.at += count }

// number reads an Exp-Golomb code. None that a parameter set holds needs more than 16 bits.
func (b *bits) number() int {
	for zeros := range 17 {
		if b.flag() {
			return 1<<zeros - 1 + b.read(zeros)
		}
	}
	b.broken = true
	return 0
}

func (b *bits) skipNumbers(count int) {
	for ; count > 0 && !b.broken; count-- {
		b.number()
	}
}
