package inout

import (
	"errors"
	"io"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
)

func openMemoryFile(m *machine.Machine, args []term.Term) bool {
	f := mustBeClosed("open", args[0])
	mode := mustBeOneOf(args[1], "io_mode", stream.Read, stream.Write, stream.Append, stream.Update, "insert")
	if !term.IsVar(args[2]) {
		panic(term.UninstantiationError(args[2]))
	}
	if mode != stream.Read {
		f.mustBeWritable("modify")
	}
	device := &memoryDevice{file: f, inserts: mode == "insert"}
	if len(args) == 4 {
		for _, option := range ioOptions(args[3]) {
			switch option.name {
			case "encoding":
				f.encoding = MustEncoding(option.value)
			case "free_on_close":
				device.freeOnClose = option.isOn()
			}
		}
	}
	switch mode {
	case stream.Write:
		f.data = nil
	case stream.Append:
		device.at = len(f.data)
	case "insert":
		mode = stream.Update
	}
	f.stream = m.Streams.OpenInMemory(device, mode)
	f.stream.Encoding = f.encoding
	return m.Unify(args[2], f.stream)
}

// memoryDevice is what a stream on a memory file reads or writes.
type memoryDevice struct {
	file        *memoryFile
	at          int
	inserts     bool // writing moves the rest along, and does not overwrite it
	freeOnClose bool
}

func (d *memoryDevice) Read(p []byte) (int, error) {
	n := copy(p, d.file.data[d.at:])
	if n == 0 {
		return 0, io.EOF
	}
	d.at += n
	return n, nil
}

// Write cannot raise an error for the memory limit, since its stream holds a lock. The machine's next check does.
func (d *memoryDevice) Write(p []byte) (int, error) {
	end := d.at
	if !d.inserts {
		end = min(d.at+len(p), len(d.file.data))
	}
	d.file.data = slices.Replace(d.file.data, d.at, end, p...)
	d.at += len(p)
	return len(p), nil
}

func (d *memoryDevice) Seek(offset int64, whence int) (int64, error) {
	origins := [...]int{io.SeekStart: 0, io.SeekCurrent: d.at, io.SeekEnd: len(d.file.data)}
	at := int64(origins[whence]) + offset
	if at < 0 || at > int64(len(d.file.data)) {
		return 0, errors.New("that place is outside the memory file")
	}
	d.at = int(at)
	return at, nil
}

func (d *memoryDevice) Close() error {
	d.file.stream = nil
	if d.freeOnClose {
		d.file.data, d.file.freed = nil, true
	}
	return nil
}
