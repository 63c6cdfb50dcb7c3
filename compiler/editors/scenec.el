;;; scenec.el --- Modes for SCD and CS4451 scenes -*- lexical-binding: t -*-

;;; Commentary:

;; In either mode, M-x eglot starts scenec --lsp.

;;; Code:

(defvar scenec-syntax-table
  (let ((table (make-syntax-table)))
    (modify-syntax-entry ?# "<" table)
    (modify-syntax-entry ?\n ">" table)
    table))

(defun scenec--next-keyword (limit)
  "Find the next word before LIMIT that opens a list, outside any expression."
  (let (found)
    (while (and (not found) (re-search-forward "(\\s-*\\([[:alpha:]]+\\)\\_>" limit t))
      (let ((open (save-match-data (nth 9 (syntax-ppss)))))
        (setq found (not (memq ?{ (mapcar #'char-after open))))))
    found))

(defun scenec--indent-line ()
  "Indent one step further than the line whose bracket is still open."
  (let* ((open (save-excursion (nth 1 (syntax-ppss (line-beginning-position)))))
         (column (if open (+ 4 (save-excursion (goto-char open) (current-indentation))) 0)))
    (if (> (current-column) (current-indentation))
        (save-excursion (indent-line-to column))
      (indent-line-to column))))

;;;###autoload
(define-derived-mode scd-mode prog-mode "SCD"
  "Major mode for SCD scenes."
  :syntax-table scenec-syntax-table
  (setq-local comment-start "# "
              indent-tabs-mode nil
              indent-line-function #'scenec--indent-line
              font-lock-defaults '(((scenec--next-keyword 1 font-lock-keyword-face)))))

;;;###autoload
(define-derived-mode cs4451-mode prog-mode "CS4451"
  "Major mode for CS4451 scenes."
  :syntax-table scenec-syntax-table
  (setq-local comment-start "# "))

(add-to-list 'auto-mode-alist '("\\.scd\\'" . scd-mode))
(add-to-list 'auto-mode-alist '("\\.cs4451\\'" . cs4451-mode))

(defvar eglot-server-programs)
(with-eval-after-load 'eglot
  (dolist (mode '(scd-mode cs4451-mode))
    (add-to-list 'eglot-server-programs (list mode "scenec" "--lsp"))))

(provide 'scenec)
;;; scenec.el ends here
