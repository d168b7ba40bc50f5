// Modal dialogs, and the buttons that open a form in one.
import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useLocation } from "wouter";
import { remove } from "../api/client.ts";
import { useChange } from "../api/queries.ts";
import { IconButton, type IconButtonProps } from "./controls.tsx";
import { Failure } from "./states.tsx";

interface ModalProps {
  title: string;
  onClose: () => void;
  /** `close` also gives the focus back to whatever had it before. */
  children: (close: () => void) => ReactNode;
}

/** Open for as long as it is drawn. */
export function Modal({ title, onClose, children }: ModalProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      {children(() => dialog.current?.close())}
    </dialog>
  );
}

interface FormProps {
  confirm: string;
  danger?: boolean;
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  submit: (form: FormData) => Promise<unknown>;
  children: ReactNode;
}

function DialogForm({ confirm, danger, submit, close, children }: FormProps & { close: () => void }): ReactNode {
  const change = useChange(submit, close);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      <Failure error={change.error} />
      <div className="row end dialog-actions">
        <button type="button" className="button" onClick={close}>
          Close
        </button>
        <button type="submit" className={`button ${danger ? "danger" : "primary"}`} disabled={change.isPending}>
          {confirm}
        </button>
      </div>
    </form>
  );
}

interface DialogButtonProps extends FormProps, IconButtonProps {
  title: string;
}

/** A button that opens a form in a modal dialog. */
export function DialogButton({ icon, label, terse, title, ...form }: DialogButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={icon} label={label} terse={terse} onClick={() => setOpen(true)} />
      {open && (
        <Modal title={title} onClose={() => setOpen(false)}>
          {(close) => <DialogForm {...form} close={close} />}
        </Modal>
      )}
    </>
  );
}

interface DeleteButtonProps {
  noun: string;
  /** The API's path of what is deleted. */
  path: string;
  /** The view to show afterwards. */
  leaveFor: string;
  children: ReactNode;
}

export function DeleteButton({ noun, path, leaveFor, children }: DeleteButtonProps): ReactNode {
  const [, navigate] = useLocation();
  return (
    <DialogButton
      icon={Trash2}
      terse
      danger
      label={`Delete ${noun}`}
      title={`Delete this ${noun}?`}
      confirm="Delete"
      submit={() => remove(path).then(() => navigate(leaveFor, { replace: true }))}
    >
      <p>{children} This cannot be undone.</p>
    </DialogButton>
  );
}
