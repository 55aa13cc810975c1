//go:build js && wasm

// Wasm is the engine as the playground's worker runs it. The worker supplies the
// global `host`, and gets a function to which it passes requests.
package main

import (
	"syscall/js"

	"chessprolog/web/internal/service"
)

func main() {
	host := js.Global().Get("host")
	libraries := service.Libraries(host.Get("show").String(), host.Get("facts").String())
	s := service.New(libraries, func(event string) { host.Call("send", event) })
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.Handle(args[0].String())
		return nil
	}))
	select {}
}
