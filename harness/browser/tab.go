package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

//go:embed person.js
var person string

// Tab is one page. Where that has a frame, the frame's page is the one that is looked at and used.
type Tab struct {
	ctx   context.Context
	close func()
}

// Preferences are those of the person at the browser.
type Preferences struct {
	Language string // such as zh-CN
	Theme    string // light or dark
}

// Open makes a tab that lasts until it is closed or ctx ends. Without a browser it gives a *rig.LackError.
func Open(ctx context.Context, preferences Preferences) (*Tab, error) {
	browser, err := running()
	if err != nil {
		return nil, err
	}
	tab := &Tab{}
	tab.ctx, tab.close = chromedp.NewContext(browser)
	context.AfterFunc(ctx, tab.close)
	if err := chromedp.Do(tab.ctx, chromedp.EmulateViewport(960, 680)); err != nil {
		return nil, err
	}
	// Tabs run side by side, and each must behave as the one in front.
	_, focusErr := chromedp.Call(tab.ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	_, languageErr := chromedp.Call(tab.ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{
		UserAgent: "Mozilla/5.0 gangway-conform", AcceptLanguage: preferences.Language,
	})
	return tab, errors.Join(focusErr, languageErr, tab.SetTheme(preferences.Theme))
}

// DelayRequests adds to the time of each request from now on.
func (t *Tab) DelayRequests(milliseconds int) error {
	const unlimited = -1
	_, err := chromedp.Call(t.ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: float64(milliseconds), DownloadThroughput: unlimited, UploadThroughput: unlimited}},
	})
	return err
}

// Close closes the tab.
func (t *Tab) Close() { t.close() }

// SetTheme changes the system's theme to light or dark.
func (t *Tab) SetTheme(theme string) error {
	_, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: theme},
			{Name: "prefers-reduced-motion", Value: "reduce"}, // animations are drawn in software, at a cost to every scenario
		},
	})
	return err
}

// Go opens an address, and waits until it has loaded.
func (t *Tab) Go(address string) error { return chromedp.Do(t.ctx, chromedp.Navigate(address)) }

// Screenshot gives a PNG of what is in sight.
func (t *Tab) Screenshot() ([]byte, error) { return chromedp.Run(t.ctx, chromedp.CaptureScreenshot()) }

// Ask calls a function of person.js. What cannot be found or done is an error.
func Ask[T any](t *Tab, function string, args ...any) (T, error) {
	encoded, _ := json.Marshal(append([]any{}, args...)) // they are texts and numbers
	answer, err := chromedp.Run(t.ctx, chromedp.Evaluate[struct {
		Value T      `json:"value"`
		Error string `json:"error"`
	}](fmt.Sprintf("(() => { %s\ntry { return {value: %s(...%s)} } catch (cause) { return {error: cause.message} } })()", person, function, encoded)))
	if err == nil && answer.Error != "" {
		err = errors.New(answer.Error)
	}
	return answer.Value, err
}

// Click clicks the control that has a name.
func (t *Tab) Click(name string) error {
	_, err := t.click(name)
	return err
}

func (t *Tab) click(name string) (at [2]float64, err error) {
	if at, err = Ask[[2]float64](t, "pointAt", name); err != nil {
		return at, err
	}
	if err := chromedp.Do(t.ctx, chromedp.MouseClickXY(at[0], at[1])); err != nil {
		return at, err
	}
	// A page that cannot answer has been left, which only a click that landed can do.
	if missed, _ := Ask[bool](t, "clickMissed"); missed {
		return at, fmt.Errorf("%q moved away from under the pointer", name)
	}
	return at, nil
}

// Type replaces what a field holds.
func (t *Tab) Type(name, text string) error {
	if _, err := Ask[bool](t, "selectAllIn", name); err != nil {
		return err
	}
	if text == "" {
		return t.Press("Backspace")
	}
	_, err := chromedp.Call(t.ctx, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

// Choose picks an option of a dropdown, be that the system's or drawn by the page.
func (t *Tab) Choose(name, option string) error {
	native, err := Ask[bool](t, "chooseNatively", name, option)
	if err != nil || native {
		return err
	}
	if err := t.Click(name); err != nil {
		return err
	}
	return t.Click(option)
}

// Press presses a key, named as KeyboardEvent.key does. As a person would, it lets the page be drawn first: the
// browser may drop a key that comes sooner. A page that is being left cannot say, and needs no waiting for.
func (t *Tab) Press(key string) error {
	const drawn = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))"
	_, _ = chromedp.Run(t.ctx, chromedp.Evaluate[bool](drawn, chromedp.EvalAwaitPromise))
	return chromedp.Do(t.ctx, chromedp.KeyEvent(map[string]string{
		"Enter": kb.Enter, "Escape": kb.Escape, "Tab": kb.Tab, "Backspace": kb.Backspace, "ArrowDown": kb.ArrowDown, "ArrowRight": kb.ArrowRight, "End": kb.End,
	}[key]))
}
