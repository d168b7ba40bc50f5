// Controls that change something on the server, and say why when that fails.
import type { ReactNode } from "react";
import { type Act, useAction } from "../api/actions.ts";
import { inFormWords } from "../lib/form.ts";
import { IconButton, type IconButtonProps } from "./controls.tsx";
import { Failure } from "./states.tsx";

export interface FormProps {
  /** What the button that sends the form says. */
  confirm: ReactNode;
  danger?: boolean;
  submit: Act<FormData>;
  children: ReactNode;
}

/** A form in a dialog is given `close`, for its second button and for when it has succeeded. */
export function Form({ confirm, danger, submit, close, children }: FormProps & { close?: () => void }): ReactNode {
  const change = useAction(
    (form: HTMLFormElement) => submit(new FormData(form)).catch((error) => Promise.reject(inFormWords(form, error))),
    close,
  );
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        change.run(event.currentTarget);
      }}
    >
      {children}
      <Failure error={change.error} />
      <div className="row end form-actions">
        {close && (
          <button type="button" className="button" onClick={close}>
            Close
          </button>
        )}
        <button type="submit" className={`button ${danger ? "danger" : "primary"}`} disabled={change.isPending}>
          {confirm}
        </button>
      </div>
    </form>
  );
}

/** For a change that is easily undone, and so needs no question first. */
export function ActionButton({ act, ...button }: IconButtonProps & { act: Act }): ReactNode {
  const change = useAction(act);
  return (
    <>
      <IconButton {...button} onClick={() => change.run()} />
      <Failure error={change.error} />
    </>
  );
}
