package hevc

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Places in a configuration, which is the body of an hvcC box (ISO/IEC 14496-15, 8.3.3.1).
const (
	configChroma     = 16
	configLengthSize = 21
	configArrays     = 22
)

// maxConfig is the most bytes that a configuration may have. A phone's has about a hundred.
const maxConfig = 8 << 10

var errCutShort = errors.New("stream cut short")

// ParseConfig returns the format that a configuration describes.
func ParseConfig(config []byte) (Format, error) {
	if len(config) <= configArrays || len(config) > maxConfig {
		return Format{}, fmt.Errorf("configuration of %d bytes", len(config))
	}
	var format Format
	rest := config[configArrays+1:]
	for range config[configArrays] {
		if len(rest) < 3 {
			return Format{}, errCutShort
		}
		units := binary.BigEndian.Uint16(rest[1:])
		for rest = rest[3:]; units > 0; units-- {
			var err error
			if rest, err = format.learn(rest, 2); err != nil {
				return Format{}, err
			}
		}
	}
	switch {
	case format == Format{}:
		return Format{}, errors.New("no sequence parameter set")
	case config[configLengthSize]&3 != 3, format.chroma != chromaNone && format.lumaDepth != format.chromaDepth:
		return Format{}, fmt.Errorf("short lengths or mixed depths: %w", errors.ErrUnsupported)
	}
	return format, nil
}

// check refuses a picture's data if it is cut short, or changes the format for which memory was set aside.
func (f Format) check(data []byte) (err error) {
	for len(data) > 0 && err == nil {
		data, err = f.learn(data, 4)
	}
	return err
}

// learn passes one unit, which follows its length. If that describes a format, it must be the first or the same.
func (f *Format) learn(data []byte, lengthSize int) (rest []byte, err error) {
	const header, sequenceParameterSet = 2, 33
	length := (&bits{data: data}).read(8 * lengthSize)
	if length < header || length > len(data)-lengthSize {
		return nil, errCutShort
	}
	unit, rest := data[lengthSize:][:length], data[lengthSize+length:]
	if unit[0]>>1 != sequenceParameterSet {
		return rest, nil
	}
	found, err := parseSequence(unit[:min(length, maxConfig)])
	if err != nil {
		return nil, err
	}
	if *f != (Format{}) && *f != found {
		return nil, errors.New("two formats in one stream")
	}
	*f = found
	return rest, nil
}
