# The words of score sheets and mail, in English and French. This file is built into the library.
# Letter case and accents do not matter. gounki-sheets(7) says where each kind is read.

# Among the moves.
exit: [sortie, sort, dehors]
pass: [pass, passe]
resigns: [resigns, resign, resigned, resignation, abandon, abandonne, abandonnent]
draw: [draw, drawn, draw agreed, nulle, nul, partie nulle, match nul]

# The sides: before a word for resigning, and as header keys, column names and cells.
white: [white, blancs, blanc, les blancs]
black: [black, noirs, noir, les noirs]

# The names of other columns.
number: [no, nr, num, number, move no, move number, '#', n, n°, nº, numéro, turn, tour]
ply: [ply, demi-coup]
move: [move, moves, action, coup, coups]
side: [side, colour, color, camp, couleur, trait]
glyphs: [glyphs, glyph, nag]
comment: [comment, comments, note, notes, remark, remarks, commentaire, commentaires, remarque,
          remarques]
record: [record, partie]

# Other names of header keys.
keys:
  result: [résultat, score]
  event: [tournament, tournoi, événement, compétition]
  site: [place, lieu]
  round: [ronde]
  game: [jeu]
  title: [titre]
  annotator: [annotateur]
  time-control: [time control, cadence]
  white-rating: [white rating, white elo, whiteelo, elo blancs]
  black-rating: [black rating, black elo, blackelo, elo noirs]
  termination: [fin]
  position: [fen]
  rules: [règles]
  size: [taille]

# The fields that make a block of lines a mail's header, and not a game's.
mail: [from, to, cc, subject, sent, received, reply-to, message-id, mime-version, content-type,
       newsgroups, de, à, objet, sujet, envoyé]
