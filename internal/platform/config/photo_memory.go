package config

import (
	"fmt"

	"pastime/internal/platform/picture"
)

func (c *Config) checkPhotoMemory() error {
	const megabyte = 1_000_000
	least := (picture.LeastMemory() + megabyte - 1) / megabyte
	if given := int64(c.PhotoMemory) / megabyte; given < least {
		return fmt.Errorf("PASTIME_PHOTO_MEMORY: %dMB is too little for a 50-megapixel phone photo; set it to at least %dMB", given, least)
	}
	return nil
}
