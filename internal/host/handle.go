package host

// Handle is how the public prolog.Interpreter holds its host. That type embeds a Handle, and so has the private
// method that [Of] and [Attach] ask for. Our own packages can thus see through it, and its users cannot.
type Handle struct{ interpreter *Interpreter }

func (h *Handle) handle() *Handle { return h }

// Holder is a pointer to anything that embeds a [Handle].
type Holder interface{ handle() *Handle }

// Of returns the interpreter that h holds.
func Of(h Holder) *Interpreter { return h.handle().interpreter }

// Attach makes h hold p.
func Attach(h Holder, p *Interpreter) { h.handle().interpreter = p }
