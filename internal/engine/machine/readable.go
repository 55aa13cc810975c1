package machine

// readable finds the files that the sandbox lets a program read.
type readable struct {
	find func(name string) (path string, ok bool)
}

// AllowReading lets a program in the sandbox read the files for which find reports true. Such a path need not exist.
func (m *Machine) AllowReading(find func(name string) (path string, ok bool)) {
	State[readable](m).find = find
}

// Readable returns the path that AllowReading gives for name.
func (m *Machine) Readable(name string) (path string, ok bool) {
	if find := State[readable](m).find; find != nil {
		return find(name)
	}
	return "", false
}
