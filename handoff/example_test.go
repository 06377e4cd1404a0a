package handoff_test

import (
	"fmt"
	"log"
	"time"

	"handoff/handoff"
)

func Example() {
	doc, err := handoff.Parse([]byte("# Importer\n\n## TODO\n* [ ] Parse the prices\n"))
	if err != nil {
		log.Fatal(err)
	}
	if err := doc.Tick(doc.Items(handoff.Next)[0]); err != nil {
		log.Fatal(err)
	}
	typed := time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC)
	if err := doc.Append(handoff.Rails, handoff.NewQuote("Leave the feed as it is.", typed)); err != nil {
		log.Fatal(err)
	}
	fmt.Print(doc.Text())
	// Output:
	// # Importer
	//
	// ## TODO
	// * [x] Parse the prices
	//
	// ## Rails
	// - "Leave the feed as it is." [user 2026-01-05]
}

func ExampleParseItem() {
	item := handoff.ParseItem("Ask before migrating. [ask edit `db/**`] [user 2026-01-05]")
	fmt.Println(item.Text, item.Voice(), item.Tags[0].Value)
	// Output: Ask before migrating. user db/**
}
