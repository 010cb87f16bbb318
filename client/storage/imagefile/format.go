package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// Format is how an image is laid out.
type Format string

// The formats that the engine takes.
const (
	QCOW2 Format = "qcow2"
	Raw   Format = "raw"
	ISO   Format = "iso"
)

const (
	// MaxSize is the engine's limit for a disk on block storage, 8 TiB.
	MaxSize = 8 << 40
	minSize = 512
	// volumeDescriptor is where ISO 9660 and UDF name themselves.
	volumeDescriptor = 0x8001
	headSize         = volumeDescriptor + 5
)

// foreign lists what would otherwise pass for a raw image, and make a disk that cannot boot.
var foreign = []struct {
	offset            int
	magic, what, cure string
}{
	{0, "\x1f\x8b\x08", "compressed with gzip", unpack},
	{0, "\xfd7zXZ\x00", "compressed with xz", unpack},
	{0, "\x28\xb5\x2f\xfd", "compressed with zstd", unpack},
	{4, "1AY&SY", "compressed with bzip2", unpack},
	{0, "PK\x03\x04", "a zip archive", unpack},
	{257, "ustar", "a tar archive or an OVA", unpack},
	{0, "KDMV", "a VMDK image", convert},
	{0, "# Disk DescriptorFile", "a VMDK descriptor", convert},
	{0, "vhdxfile", "a VHDX image", convert},
	{0, "conectix", "a VHD image", convert},
	{64, "\x7f\x10\xda\xbe", "a VDI image", convert},
	{0, "version https://git-lfs", "a Git LFS pointer", "Fetch the image with `git lfs pull`"},
}

const (
	unpack  = "Unpack it first"
	convert = "Convert it with `qemu-img convert -O qcow2`"
)

// identify returns the format, and the size that a guest sees, given the start of a file and its length.
func identify(head []byte, size int64) (Format, int64, error) {
	has := func(offset int, magic string) bool {
		return bytes.HasPrefix(head[min(offset, len(head)):], []byte(magic))
	}
	switch {
	case size > MaxSize:
		return "", 0, errTooLarge
	case size >= minSize && has(0, "QFI\xfb"):
		virtual, err := qcowSize(head)
		return QCOW2, virtual, err
	}
	for _, f := range foreign {
		if has(f.offset, f.magic) {
			return "", 0, fmt.Errorf("it is %s, and only qcow2, raw and ISO images can be uploaded. %s", f.what, f.cure)
		}
	}
	switch text := strings.ToLower(strings.TrimLeft(string(head[:min(len(head), minSize)]), "\uFEFF \t\r\n")); {
	case strings.HasPrefix(text, "<!doctype html"), strings.HasPrefix(text, "<html"):
		return "", 0, errors.New("it is a web page. Use the address of the image itself, and check that it needs no sign-in")
	case size < minSize:
		return "", 0, fmt.Errorf("it has only %d bytes, too few for an image. Check that it was copied in full", size)
	case has(volumeDescriptor, "CD001"), has(volumeDescriptor, "BEA01"):
		return ISO, size, nil
	default:
		return Raw, size, nil
	}
}

var errTooLarge = errors.New("it is larger than the limit of 8 TiB")

// qcowSize refuses what the host would refuse only after the whole upload.
func qcowSize(head []byte) (int64, error) {
	const externalData = 1 << 2
	field := binary.BigEndian
	version, backingFile := field.Uint32(head[4:]), field.Uint64(head[8:])
	size, encryption := field.Uint64(head[24:]), field.Uint32(head[32:])
	switch {
	case version != 2 && version != 3:
		return 0, errors.New("it is in a version of qcow that hosts do not take. " + convert)
	case backingFile != 0, version == 3 && field.Uint64(head[72:])&externalData != 0:
		return 0, errors.New("it depends on a backing file or a data file. Make it whole with `qemu-img convert -O qcow2`")
	case encryption != 0:
		return 0, errors.New("it is encrypted. " + convert)
	case size > MaxSize:
		return 0, errTooLarge
	case size == 0:
		return 0, errors.New("its virtual size is 0. Give it one with `qemu-img resize`")
	}
	return int64(size), nil
}
