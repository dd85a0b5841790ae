import { element } from './element';

interface SliderOptions {
  min?: number;
  max?: number;
  step?: number;
  value: number;
}

/** Radio buttons that look like one control. `labels` are by value. */
export function radioGroup(
  legend: string,
  labels: Readonly<Record<string, string>>,
  chosen: string,
  choose: (value: string) => void,
): HTMLFieldSetElement {
  const options = Object.entries(labels).map(([value, label]) => {
    const radio = element('input', { type: 'radio', name: legend, value, checked: value === chosen });
    radio.onchange = () => choose(value);
    return element('label', {}, radio, element('span', {}, label));
  });
  return element('fieldset', {}, element('legend', {}, legend), element('div', { className: 'options' }, ...options));
}

/** A demo's controls. Each that holds a value calls `apply` with it at once, and again after every change. */
export class Panel {
  readonly root = element('div', { className: 'controls' });

  add<Child extends HTMLElement>(child: Child): Child {
    return this.root.appendChild(child);
  }

  button(label: string, press: () => void): HTMLButtonElement {
    return this.add(element('button', { onclick: press }, label));
  }

  toggle(label: string, checked: boolean, apply: (on: boolean) => void): void {
    const box = element('input', { type: 'checkbox', role: 'switch', checked, oninput: () => apply(box.checked) });
    this.add(element('label', { className: 'toggle' }, label, box));
    apply(checked);
  }

  slider(label: string, { min = 0, max = 1, step = 0.01, value }: SliderOptions, apply: (value: number) => void): void {
    const range = element('input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}`, value: `${value}` });
    const readout = element('span', { ariaHidden: 'true' });
    const update = (): void => {
      readout.textContent = range.valueAsNumber.toLocaleString('en');
      apply(range.valueAsNumber);
    };
    range.oninput = update;
    this.add(element('label', { className: 'slider' }, label, readout, range));
    update();
  }

  choice<Value extends string>(legend: string, labels: Record<Value, string>, apply: (value: Value) => void): void {
    const [first] = Object.keys(labels) as Value[];
    this.add(radioGroup(legend, labels, first, (value) => apply(value as Value)));
    apply(first);
  }

  /** Returns the function that adds a line to the top of the log. */
  log(label: string): (event: string, detail: string) => void {
    const lines = this.add(element('div', { className: 'log', role: 'log', ariaLabel: label, tabIndex: 0 }));
    return (event, detail) => {
      const time = element('time', {}, `${(performance.now() / 1000).toFixed(2)} s`);
      lines.prepend(element('p', { className: event }, element('b', {}, event), time, element('span', {}, detail)));
    };
  }
}

/** Terms and their values, as a list. */
export function facts(values: Readonly<Record<string, string | number>>): HTMLDListElement {
  const rows = Object.entries(values).map(([term, value]) =>
    element('div', {}, element('dt', {}, term), element('dd', {}, value.toLocaleString('en'))),
  );
  return element('dl', { className: 'facts' }, ...rows);
}
