import { useId, type ComponentProps, type ReactNode } from "react";
import { classes } from "./classes";
import type { Labelled, Option } from "./Fields";
import styles from "./Fields.module.css";

type TickProps = Omit<ComponentProps<"input">, "onChange"> & {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
};

function Tick({ label, hint, onChange, className, ...rest }: TickProps) {
  const id = useId();
  return (
    <label className={classes(styles.tick, className)}>
      <input
        {...rest}
        aria-labelledby={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span id={id}>{label}</span>
      {hint && (
        <span id={`${id}-hint`} className={styles.hint}>
          {hint}
        </span>
      )}
    </label>
  );
}

export function Checkbox(props: TickProps) {
  return <Tick {...props} type="checkbox" />;
}

interface GroupProps<Value> extends Labelled {
  options: readonly Option<Value>[];
  layout?: "column" | "row" | "cards";
}

function Group(props: GroupProps<unknown> & { children: ReactNode }) {
  return (
    <fieldset className={styles.group}>
      <legend className={props.hideLabel ? "visually-hidden" : styles.label}>{props.label}</legend>
      <div className={styles[props.layout ?? "column"]}>{props.children}</div>
      {(props.error || props.hint) && (
        <p className={props.error ? styles.error : styles.hint}>{props.error ?? props.hint}</p>
      )}
    </fieldset>
  );
}

export function RadioGroup<Value extends string | number | boolean>(
  props: GroupProps<Value> & {
    value: Value | null | undefined;
    onChange: (value: Value) => void;
    required?: boolean;
  },
) {
  const name = useId();
  return (
    <Group {...props}>
      {props.options.map(({ value, ...option }) => (
        <Tick
          key={String(value)}
          {...option}
          type="radio"
          name={name}
          required={props.required}
          checked={value === props.value}
          onChange={() => props.onChange(value)}
        />
      ))}
    </Group>
  );
}

export function CheckboxGroup<Value extends string | number>(
  props: GroupProps<Value> & { value: readonly Value[]; onChange: (value: Value[]) => void },
) {
  const others = (value: Value) => props.value.filter((other) => other !== value);
  return (
    <Group {...props}>
      {props.options.map(({ value, ...option }) => (
        <Checkbox
          key={value}
          {...option}
          checked={props.value.includes(value)}
          onChange={(on) => props.onChange(on ? [...props.value, value] : others(value))}
        />
      ))}
    </Group>
  );
}
