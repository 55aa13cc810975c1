// Ask is your own Prolog as a command. It loads a file, and prints every answer to a query:
//
//	go run ./ask 22-prolog/family.pl "grandparent(tom, Who)"
//	go run ./ask -cut 23-cut/board.pl "show(3, [[wk,2,3]])"
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	terms "course/19-terms"
	mini "course/22-prolog"
	cut "course/23-cut"
	"course/reader"
)

func main() {
	log.SetFlags(0)
	withCut := flag.Bool("cut", false, "use the solver of lesson 23, which has the cut and negation")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: go run ./ask [-cut] FILE QUERY")
	}
	if err := ask(flag.Arg(0), flag.Arg(1), *withCut); err != nil {
		log.Fatal("error: ", err)
	}
}

func ask(file, query string, withCut bool) error {
	program, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	m, err := mini.New(string(program), os.Stdout)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	goal, variables, err := reader.Query(query)
	if err != nil {
		return err
	}
	solve := m.Solve
	if withCut {
		solve = cut.Machine{Machine: m}.Solve
	}
	answers := 0
	err = mini.Catch(func() {
		solve(goal, func() bool {
			answers++
			fmt.Println(answer(variables))
			return true
		})
	})
	if answers == 0 && err == nil {
		fmt.Println("false")
	}
	return err
}

func answer(variables []*terms.Var) string {
	var equations []string
	for _, v := range variables {
		if v.Value != nil && !strings.HasPrefix(v.Name, "_") {
			equations = append(equations, v.Name+" = "+terms.Format(v))
		}
	}
	if equations == nil {
		return "true"
	}
	return strings.Join(equations, ", ")
}
