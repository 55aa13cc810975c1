// Profile runs main/0 of each Prolog file that it is given, for two seconds, and writes a CPU profile to standard output.
// That is where default.pgo comes from:
//
//	go run ./bench/internal/profile bench/testdata/*.pl > default.pgo
package main

import (
	"context"
	"log"
	"os"
	"runtime/pprof"

	"chessprolog/internal/cmd/session"
	"chessprolog/prolog"
)

const loop = `current_predicate(main/0),
	catch(call_with_time_limit(2, (repeat, once(main), fail)), time_limit_exceeded, true)`

func main() {
	session.RelaxCollector()
	if err := pprof.StartCPUProfile(os.Stdout); err != nil {
		log.Fatal(err)
	}
	defer pprof.StopCPUProfile()
	for _, file := range os.Args[1:] {
		p := prolog.New(prolog.Options{Stderr: os.Stderr})
		if err := p.Consult(context.Background(), file); err != nil {
			log.Fatal(err)
		}
		if _, err := p.Once(context.Background(), loop); err != nil {
			log.Fatal(err)
		}
	}
}
