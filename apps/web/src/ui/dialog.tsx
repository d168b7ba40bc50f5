// Modal dialogs, and the buttons that open a form in one.
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { ignoreDoubleClick } from "../api/actions.ts";
import { IconButton, type IconButtonProps } from "./controls.tsx";
import { Form, type FormProps } from "./form.tsx";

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
  useEffect(() => {
    dialog.current?.showModal();
    ignoreDoubleClick();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      {children(() => dialog.current?.close())}
    </dialog>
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
          {(close) => <Form {...form} close={close} />}
        </Modal>
      )}
    </>
  );
}
