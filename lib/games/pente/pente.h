/* Pente and Go bang. The rules are in gounki-pente(7). */
#ifndef GAMES_PENTE_H
#define GAMES_PENTE_H

#include "record/game.h"

extern const struct game pente_game, gobang_game;

#endif
